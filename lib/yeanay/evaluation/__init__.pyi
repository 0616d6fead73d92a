from .crossvalidation import cross_validate as cross_validate
from .switchers import as_of as as_of
from .switchers import party_loyalty as party_loyalty
from .switchers import party_spells as party_spells
