offline: true
senate_runs: 2
house_runs: 1
