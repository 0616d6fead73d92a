offline: true
bill: bill 0
