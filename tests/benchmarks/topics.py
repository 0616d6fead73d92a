"""Topic models on the bills' summaries, beside scikit-learn's and tomotopy's."""

import numpy as np
from timing import seconds

import yeanay as yn


def against_peers():
    """The peers get our phrase counts. A pass means something else in each, so this is rough."""
    import tomotopy
    from sklearn.decomposition import LatentDirichletAllocation

    times = {}
    for bills in yn.datasets.bills(108), yn.datasets.bills():
        texts, labels = bills["text"], yn.datasets.reconcile_subjects(bills["subjects"])
        counts = yn.fit_topics(texts, labels).count_phrases(texts)
        documents = [
            np.repeat(np.arange(len(r)), r).astype(str) for r in counts.astype(int).toarray()
        ]

        def gibbs(documents=documents):
            model = tomotopy.LDAModel(k=74, alpha=0.01, seed=0)
            for document in filter(len, documents):
                model.add_doc(document.tolist())
            model.train(200)

        peer = LatentDirichletAllocation(74, doc_topic_prior=0.01, random_state=0, n_jobs=-1)
        for task, work in {
            "ours: vocabulary, labeled LDA and θ": lambda t=texts, y=labels: yn.fit_topics(
                t, y
            ).transform(t),
            "ours: labeled LDA from counts": lambda c=counts, y=labels: yn.fit_topics(c, list(y)),
            "ours: plain LDA from counts": lambda c=counts: yn.fit_topics(c),
            "scikit-learn: plain LDA, 10 passes": lambda p=peer, m=counts: p.fit(m),
            "tomotopy: plain LDA, 200 Gibbs sweeps": gibbs,
        }.items():
            times.setdefault(task, {"task": task})[f"{len(bills):,} bills, s"] = seconds(work, 1)
    return list(times.values())
