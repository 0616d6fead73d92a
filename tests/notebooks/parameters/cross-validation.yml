offline: true
permutations: 1
penalties: [1, 10]
n_jobs: 1
controls: 1
draws: 1
