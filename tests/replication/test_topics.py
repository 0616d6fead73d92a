"""The topic model on the real bills."""

import os
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linear_sum_assignment
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, roc_auc_score

import yeanay as yn
from yeanay.datasets import crs
from yeanay.topics.labels import membership

pytestmark = pytest.mark.real_data


@pytest.fixture(scope="module")
def bills():
    table = yn.datasets.bills()
    return table.assign(labels=yn.datasets.reconcile_subjects(table["subjects"]))


@pytest.fixture(scope="module")
def coder():
    return yn.datasets.issue_coder()


def fit(bills):
    return yn.fit_topics(bills["text"], bills["labels"], stop_words=crs.CLERICAL_WORDS)


def test_the_shipped_coder_is_what_the_chapter_fits(bills, coder):
    """If this fails after a deliberate change, run book/_tools/embed_issue_coder.py."""
    pd.testing.assert_frame_equal(coder.counts, fit(bills).counts, rtol=1e-6, atol=1e-6)


def test_the_coder_reads_every_bill_and_nearly_every_title(bills, coder):
    assert coder.coverage(bills["text"])["known_phrases"].all()
    for titles in (bills["title"].dropna(), bills["short_title"].dropna()):
        assert (coder.coverage(titles)["known_phrases"] > 0).mean() > 0.95


def test_the_coder_reads_no_german_and_no_boilerplate(coder):
    samples = Path(os.environ.get("YEANAY_SOURCES", ".")).absolute().parent / "samples"
    if not samples.is_dir():
        pytest.skip("no samples folder beside YEANAY_SOURCES")
    polls = pd.read_parquet(samples / "bundestag/polls_111.parquet")
    michigan = pd.read_csv(samples / "legiscan/rollcalls.csv")
    for texts in (polls["poll_title"], polls["poll_description"], michigan["description"]):
        with pytest.warns(yn.topics.UnknownTextWarning):
            assert coder.transform(texts).isna().all(axis=None)


def test_hidden_bills_are_coded_far_better_than_chance(bills):
    hidden = bills["text"].isin(bills["text"][::4])
    topics = fit(bills[~hidden])
    theta = topics.transform(bills["text"][hidden])
    truth = membership(bills["labels"][hidden], topics.issues).to_numpy()
    assert average_precision_score(truth, theta) > 2.5 * truth.mean()
    assert truth[np.arange(len(truth)), theta.to_numpy().argmax(axis=1)].mean() > 0.8


def test_every_issue_means_the_same_in_both_vocabularies(bills, coder):
    """A classifier that learns an issue before the change finds it afterwards."""
    old = (bills["congress"] < 111).to_numpy()
    phrases = TfidfTransformer(sublinear_tf=True).fit_transform(coder.count_phrases(bills["text"]))
    model = LogisticRegression(C=10, solver="liblinear", dual=True, random_state=0)
    for issue, held in membership(bills["labels"], coder.issues).items():
        assert min(held[old].sum(), held[~old].sum()) >= 10, issue
        guesses = model.fit(phrases[old], held[old]).decision_function(phrases[~old])
        assert roc_auc_score(held[~old], guesses) > 0.8, issue


def test_broad_terms_follow_the_crs_own_practice(bills):
    """Where a rule adds a broad term to an old bill, the CRS had nearly always given it too."""
    old = bills.loc[bills["congress"] < 111, "subjects"]
    uses = old.explode().dropna()
    terms, rates = uses.unique(), {}
    for issue in set(crs._RULES["within"]) & set(bills["top_term"]):
        pattern = re.compile(crs._RULES["within"][issue], re.I)
        narrow = [term for term in terms if term != issue and pattern.search(term)]
        ruled = old[uses.index[uses.isin(narrow)].unique()]
        rates[issue] = membership(ruled, [issue])[issue].mean()
    assert np.median(list(rates.values())) > 0.9
    assert min(rates.values()) > 0.5


def test_our_theta_on_the_authors_counts_agrees_with_theirs(bills):
    counts, theirs = yn.datasets.authors_phrase_counts(), yn.datasets.authors_issues()
    ours = yn.fit_topics(counts, bills["subjects"]).transform(counts)
    correlations = np.corrcoef(theirs.T, ours.T)[:74, 74:]
    rows, columns = linear_sum_assignment(correlations, maximize=True)
    assert np.median(correlations[rows, columns]) > 0.6

    names = yn.datasets.authors_topic_names()
    firm = names[names["certainty"] == "firm"]
    partners = pd.Series(ours.columns[columns], names.index)[firm.index]
    assert names["name"].is_unique
    assert (partners == firm["label"]).mean() > 2 / 3
