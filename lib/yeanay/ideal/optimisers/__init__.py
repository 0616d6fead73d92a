"""Ways to climb the ELBO. They decide how fast a fit arrives, so a reader may skip them."""
