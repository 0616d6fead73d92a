from .crossvalidation import cross_validate as cross_validate
