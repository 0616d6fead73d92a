offline: true
member: Member 3
repeats: 20
