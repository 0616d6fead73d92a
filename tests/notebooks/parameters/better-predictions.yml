offline: true
folds: 2
dimensions: 3
sweep: [1, 2]
n_jobs: 1
