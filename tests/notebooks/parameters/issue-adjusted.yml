offline: true
rollcall: s170-109.2005
pair: [Enzi, Jeffords]
movers: [Chafee, Coburn]
named: [Obama]
folds: 2
controls: 1
