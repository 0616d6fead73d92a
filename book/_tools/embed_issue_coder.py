"""Rebuild the issue coder that ships in the package. Run it after any change to the topic model."""

import yeanay as yn
from yeanay.datasets.coder import FILE

if __name__ == "__main__":
    bills = yn.datasets.bills()
    topics = yn.fit_topics(bills["text"], yn.datasets.reconcile_subjects(bills["subjects"]))
    # Most counts are vanishingly small beside the prior's 0.01, and zeros compress well.
    topics.counts.T.round(8).to_parquet(str(FILE), compression="zstd", use_dictionary=False)
