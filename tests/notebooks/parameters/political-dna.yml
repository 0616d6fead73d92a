offline: true
puzzle: Member 011
folds: 2
draws: 10
