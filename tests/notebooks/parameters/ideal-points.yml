offline: true
rollcall: s170-109.2005
misfits: [Chafee, Feingold]
named: [Obama, McCain]
