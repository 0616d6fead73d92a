"""Ways to climb the ELBO. They decide how fast a fit arrives, and not where: a reader may skip them."""
