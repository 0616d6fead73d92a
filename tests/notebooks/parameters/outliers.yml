offline: true
senators: [Member 151, Member 008, Member 154]
draws: 20
