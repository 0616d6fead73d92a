offline: true
rollcall: s259-109.2006
