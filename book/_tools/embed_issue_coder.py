"""Rebuild the issue coder that ships in the package. Run it after any change to the topic model."""

import yeanay as yn
from yeanay.datasets.coder import FILE
from yeanay.datasets.crs import CLERICAL_WORDS

if __name__ == "__main__":
    bills = yn.datasets.bills()
    labels = yn.datasets.reconcile_subjects(bills["subjects"])
    topics = yn.fit_topics(bills["text"], labels, stop_words=CLERICAL_WORDS)
    # Most counts are vanishingly small beside the prior's 0.01, and zeros compress well.
    topics.counts.T.round(8).to_parquet(str(FILE), compression="zstd", use_dictionary=False)
