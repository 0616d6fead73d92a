offline: true
members: [Member 1, Member 2, Member 3, Member 4]
named_bills: [bill 0, bill 1, bill 2, bill 3, bill 4]
spread_bill: bill 5
null_runs: 1
other_runs: 1
random_draws: 2
controls: 1
