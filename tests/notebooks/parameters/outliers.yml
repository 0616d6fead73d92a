offline: true
senators: [Member 151, Member 008, Member 154]
bloc_size: 20
draws: 20
