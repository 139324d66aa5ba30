"""Lesson 14: the project on tumors, and the questions of the quiz."""

from typing import Any

import numpy as np

from helpers.algorithms import Floats, Ints, PCAModel, choose_k, kmeans, nearest, pca, standardize
from helpers.data import tumors
from helpers.exercises.exercise import Mistake
from helpers.exercises.question import question, right, wrong
from helpers.exercises.values import calculation

X, y, features = tumors().X, np.asarray(tumors().y), tumors().features
_UNITS = "The areas run into the thousands, so they decided this alone. Let each measurement count."


@calculation(
    hints=["Compare the sizes of the columns first.", "A model's `S` holds every variance."],
    mistakes=[Mistake("unscaled", _UNITS, lambda: choose_k(pca(X).S, 0.95))],
)
def tumor_dimensions() -> Any:
    """How few components can stand for the 30 measurements, and retain 95% of the variance?"""
    S = pca(X, scale=True).S
    return np.argmax(S.cumsum() / S.sum() >= 0.95) + 1


def _strongest(u: Floats) -> str:
    return features[np.abs(u).argmax()]


@calculation(
    hints=["The weights are called loadings.", "A direction is a column of `U_reduce`."],
    mistakes=[Mistake("unscaled", _UNITS, lambda: _strongest(pca(X).U_reduce[:, 0]))],
)
def leading_measurement() -> Any:
    """Which measurement has the most weight in the first component? Give its name."""
    u = pca(X, scale=True).U_reduce[:, 0]
    return features[np.abs(u).argmax()]


def _flagged(table: Floats) -> Any:
    labels = kmeans(table, 2).labels
    return labels == np.argmax([y[labels == c].mean() for c in (0, 1)])


@calculation(
    hints=[
        "Cluster numbers mean nothing: cluster 1 need not be the malignant one.",
        "Count the diagnoses inside each cluster, and add up the larger counts.",
    ],
    mistakes=[
        Mistake("unscaled", _UNITS, lambda: np.mean(_flagged(X) == y)),
        Mistake(
            "percent",
            "Give a fraction, from 0 to 1.",
            lambda: 100 * np.mean(_flagged(standardize(X)) == y),
        ),
    ],
)
def diagnoses_matched() -> Any:
    """Split the tumors into two clusters, without y. Name each after its more common diagnosis.
    What fraction of all tumors get the right name?
    """
    labels = kmeans(standardize(X), 2).labels
    return sum(np.bincount(y[labels == c]).max() for c in (0, 1)) / len(y)


@calculation(
    hints=["Find the cluster in which y has the lower mean.", "Look only at the rows with y = 1."],
    mistakes=[
        Mistake("unscaled", _UNITS, lambda: np.mean(~_flagged(X)[y == 1])),
        Mistake(
            "of-the-cluster",
            "That is a fraction of the cluster. Divide by the number of malignant tumors.",
            lambda: y[~_flagged(standardize(X))].mean(),
        ),
    ],
    within=0.04,  # two clusterings have nearly the same J, and differ by one malignant tumor
)
def malignant_missed() -> Any:
    """What fraction of the malignant tumors are in the cluster that you named benign?"""
    labels = kmeans(standardize(X), 2).labels
    benign = np.argmin([y[labels == c].mean() for c in (0, 1)])
    return np.mean(labels[y == 1] == benign)


def _right_with(old: PCAModel, new: PCAModel | None = None) -> Ints:
    neighbors = nearest((new or old).project(X[400:]), old.project(X[:400]))
    right = y[neighbors] == y[400:]
    return np.asarray(right.sum())


@calculation(
    hints=[
        "Which rows may the mean, the scale and the directions come from?",
        "For each new z, find the known z with the smallest squared distance.",
    ],
    mistakes=[
        Mistake("unscaled", _UNITS, lambda: _right_with(pca(X[:400], 2))),
        Mistake(
            "leak",
            "It seems that the new tumors helped to fit PCA. Fit it on the known ones only.",
            lambda: _right_with(pca(X, 2, scale=True)),
        ),
        Mistake(
            "two-mappings",
            "It seems that the new tumors got a PCA of their own. Use the known ones' mapping.",
            lambda: _right_with(pca(X[:400], 2, scale=True), pca(X[400:], 2, scale=True)),
        ),
    ],
)
def new_tumors_right() -> Any:
    """The first 400 tumors are known, and the other 169 are new. Reduce each to two numbers.
    Give each new tumor the diagnosis of the nearest known one. How many are right?
    """
    model = pca(X[:400], k=2, scale=True)
    known, new = model.project(X[:400]), model.project(X[400:])
    neighbors = [np.sum((known - z) ** 2, axis=1).argmin() for z in new]
    return np.sum(y[neighbors] == y[400:])


question(
    "one-cloud-of-customers",
    "Heights and weights form one cloud, with no gaps. What does K-means do with K = 3?",
    wrong(
        "It keeps moving, and fails to converge.",
        "J never rises, whatever the data, so K-means always comes to a stop.",
    ),
    right(
        "It cuts out three compact regions.",
        "Each centroid is then a body that many customers are close to: a good one to make a shirt "
        "for.",
    ),
    wrong(
        "It finds three natural body types.",
        "It returns three clusters because we asked for three. It would return five just as "
        "easily.",
    ),
)

question(
    "which-plane",
    "PCA reduces height, weight and waist to two numbers per person. What are the two numbers?",
    wrong(
        "The two measurements that vary most.",
        "PCA does not pick features. Its plane is free to tilt, and then it involves all three.",
    ),
    wrong(
        "The two that best predict the third.",
        "That would make one feature special. PCA predicts nothing.",
    ),
    right(
        "Two mixtures of the three measurements.",
        "They are positions along two tilted directions, and every feature has a part in those.",
    ),
)

question(
    "skip-the-scaling",
    "In the wine data, proline runs past 1,000, while hue stays below 2. We center, but do not "
    "scale. What is the first principal direction?",
    wrong(
        "Almost an equal mix of the 13 features.",
        "That is more like the result with scaling. Numbers 10 times larger have 100 times the "
        "variance.",
    ),
    right(
        "Almost exactly the proline axis.",
        "Proline has nearly all of the variance, only because its numbers are large.",
    ),
    wrong(
        "Almost exactly the hue axis.",
        "Small numbers are not favored for being precise. PCA looks for the most variance.",
    ),
)

question(
    "overlap-in-the-picture",
    "In a flat PCA picture of the digits, the 2s lie on top of many 3s and 7s. What follows?",
    right(
        "Those digits agree along two directions.",
        "The picture is a shadow, and things that are far apart can cast the same shadow.",
    ),
    wrong(
        "Those 2s look much like 3s and 7s.",
        "They are alike along two directions. They may differ along all of the others.",
    ),
    wrong(
        "A classifier will often mix those digits up.",
        "A classifier can use all 64 pixels. It is not limited to our picture.",
    ),
)

question(
    "axes-of-the-picture",
    "We draw 178 wines, each with 13 features, using PCA with k = 2. What is on the two axes?",
    wrong(
        "The two features that vary the most.",
        "PCA does not pick features. After standardizing, they all vary equally anyway.",
    ),
    wrong(
        "The two directions that best separate the grapes.",
        "PCA is never told the varieties. If they separate, it is because they differ a lot.",
    ),
    right(
        "Two weighted sums of the 13 features.",
        "Each axis is a direction u, and every feature has a weight in it.",
    ),
)

question(
    "ninety-nine-percent",
    "A classifier tells the species of nearly every penguin from four measurements, in mm and g. "
    "We add PCA, and retain over 99% of the variance. How much accuracy can we lose?",
    wrong(
        "Under 1 percentage point.",
        "The last 1% need not be noise. A direction with little spread can hold the answer.",
    ),
    wrong(
        "About 1 percentage point.",
        "99% of the variance is not 99% of what matters. Variance is spread, useful or not.",
    ),
    right(
        "Over 20 percentage points.",
        "Here that 99% is body mass alone, and two of the three species weigh about the same.",
    ),
)

question(
    "j-went-up",
    "In a friend's own K-means, J reads 9.1, 6.4, 6.9 and 5.0 after four half-steps. What does "
    "that tell you?",
    wrong(
        "The run began from a poor start.",
        "A poor start can end at a high J, but no half-step on the way raises it.",
    ),
    right(
        "One of the two steps has a bug.",
        "Assign and move each minimize J over one thing, so neither can raise it.",
    ),
    wrong(
        "The run has left a local optimum.",
        "K-means never climbs. That is why it gets stuck in local optima.",
    ),
)

question(
    "income-and-age",
    "You cluster customers by age in years and income in dollars, just as they are. What do the "
    "clusters look like?",
    right(
        "Bands of income, each with a mix of ages.",
        "Incomes differ by thousands, and ages by tens. The distances are nearly all income.",
    ),
    wrong(
        "Bands of age, each with a mix of incomes.",
        "Small numbers add little to a squared distance, so age is almost ignored.",
    ),
    wrong(
        "Patches, shaped about equally by the two.",
        "That needs standardizing first. K-means does not do it for you.",
    ),
)

question(
    "labels-all-differ",
    "Two runs with K = 3 end with the same J. Yet not one example has the same cluster number in "
    "both. What is the likely reason?",
    wrong(
        "The data has no real groups.",
        "Then the borders might move, but J would change too, and many examples would keep their "
        "number.",
    ),
    wrong(
        "One of the runs got stuck early.",
        "A stuck run would end with a higher J than the other.",
    ),
    right(
        "The groups got other numbers.",
        "A cluster's number comes from the order of the starting centroids, and means nothing.",
    ),
)

question(
    "which-run-to-keep",
    "Fifty runs with K = 5 have converged. Forty end at J = 3.1, nine at J = 4.0, and one at J = "
    "2.6. What do you keep?",
    wrong(
        "A run with J = 3.1, the usual ending.",
        "An ending can be easy to reach and still be a local optimum.",
    ),
    right(
        "The run with J = 2.6, a rare ending.",
        "With the same data and the same K, a lower J is a better answer, however seldom it is "
        "found.",
    ),
    wrong(
        "The mean of the fifty runs' centroids.",
        "Centroid 0 is in a different group in each run, so its mean may lie in none.",
    ),
)

question(
    "two-long-stripes",
    "Two long, thin groups lie side by side. K-means cuts across both, even with 1,000 restarts. "
    "Why?",
    wrong(
        "It needs still more restarts.",
        "Restarts only look for a lower J. They cannot help if the lowest J is the wrong answer.",
    ),
    wrong(
        "It stops after too few iterations.",
        "A run that has converged stays as it is, however long you go on.",
    ),
    right(
        "That cut has the lower cost J.",
        "J rewards round, compact clusters. The two ends of one stripe are far apart.",
    ),
)

question(
    "read-the-costs",
    "For K = 1 to 6, J is 90, 52, 14, 12, 10.5 and 9.5. Which K does the elbow method choose?",
    wrong(
        "K = 2",
        "The third cluster still removes 73% of J, so the curve is not yet flat.",
    ),
    right(
        "K = 3",
        "The third cluster removes 73% of J, and the fourth only 14%. Steep turns to flat here.",
    ),
    wrong(
        "K = 6",
        "That has the lowest J, but the largest K always does.",
    ),
)

question(
    "how-many-depots",
    "A firm clusters addresses to place its depots. J falls smoothly with K. How should it choose"
    " K?",
    right(
        "Weigh a depot's price against the travel saved.",
        "With no elbow, choose K by what the clusters are for.",
    ),
    wrong(
        "Keep adding depots until J no longer falls.",
        "J falls until every address has a depot of its own.",
    ),
    wrong(
        "Restart more often, until a clear elbow appears.",
        "Restarts remove false bends. They cannot make a bend that the data does not have.",
    ),
)

question(
    "weight-from-height",
    "You want the line that predicts weight from height with the least squared error in weight. "
    "Which do you fit?",
    wrong(
        "The first principal direction.",
        "That has the least error at right angles to the line. Your errors are in weight alone.",
    ),
    wrong(
        "Either: PCA and regression agree.",
        "They minimize different errors, and agree only in special cases, such as points on one "
        "line.",
    ),
    right(
        "The linear regression line.",
        "Regression minimizes the vertical error, in the one feature that you predict.",
    ),
)

question(
    "shape-of-u-reduce",
    "X has 500 examples and 20 features. PCA keeps 3 components. What is the shape of U_reduce?",
    wrong(
        "500 × 3",
        "That is Z, which has 3 scores for each example.",
    ),
    right(
        "20 × 3",
        "Each of the 3 columns is a direction, with one weight for each of the 20 features.",
    ),
    wrong(
        "20 × 20",
        "That is the whole of U, and also Σ. U_reduce keeps only the first k columns.",
    ),
)

question(
    "forgot-to-center",
    "A small cloud lies far from the origin. You compute XᵀX / m without centering. Where does "
    "its first eigenvector point?",
    right(
        "From the origin toward the cloud.",
        "Spread is then measured from the origin, and most of it is the distance to the mean.",
    ),
    wrong(
        "Along the longest axis of the cloud.",
        "It does so after centering. Here the distance to the origin hides the cloud's shape.",
    ),
    wrong(
        "Along the feature that varies most.",
        "That is what skipping the scaling can do. Skipping the centering lets the mean decide.",
    ),
)

question(
    "read-the-variances",
    "S holds 12, 5, 2.2, 0.7 and 0.1, which add up to 20. What is the smallest k that retains 95%"
    " of the variance?",
    wrong(
        "k = 2",
        "Two components hold 17 of 20, which is 85%.",
    ),
    right(
        "k = 3",
        "Three components hold 19.2 of 20, which is 96%.",
    ),
    wrong(
        "k = 4",
        "Four hold 99.5%. That is the answer for 99%, and more than 95% needs.",
    ),
)

question(
    "what-to-send",
    "You compress images with PCA, without scaling, and send a friend each image's z. What else "
    "does the friend need to rebuild them?",
    right(
        "U_reduce and the mean.",
        "U_reduce z gives the centered image, and adding the mean finishes it.",
    ),
    wrong(
        "U_reduce and the variances.",
        "The variances help to choose k. They play no part in rebuilding.",
    ),
    wrong(
        "The variances and the mean.",
        "Without the directions, the numbers in z do not say which pixels they stand for.",
    ),
)

question(
    "fit-before-the-split",
    "You fit PCA on the whole table, then split its rows into a training set and a test set. What"
    " is wrong with that?",
    wrong(
        "Nothing, since PCA does not look at y.",
        "It does look at the test inputs, which a real future example could never have offered.",
    ),
    wrong(
        "The two sets end up with different axes.",
        "They share one mapping, which is right. The fault is in which rows made it.",
    ),
    right(
        "The test rows helped to make the mapping.",
        "That is leakage. Fit the mean, the scale and U on the training set only.",
    ),
)

question(
    "first-aid-for-overfitting",
    "A classifier trains in a second. It gets 100% on its training set, and 70% on new examples. "
    "What do you try first?",
    right(
        "A penalty on large weights.",
        "Regularization fights overfitting while it still looks at y.",
    ),
    wrong(
        "PCA, to have fewer features.",
        "It may help, but it discards directions without looking at y. Regularize first.",
    ),
    wrong(
        "More steps of training.",
        "It already fits the training set perfectly. More training fits the same noise.",
    ),
)

question(
    "evidence-for-clusters",
    "You cluster customers by their spending. Which finding shows that the clusters tell you "
    "something more?",
    wrong(
        "They differ clearly in how much they spend.",
        "K-means made them differ in spending. It would do so with any data.",
    ),
    wrong(
        "They have a far lower J than one cluster has.",
        "J falls with K on any data, even with no groups in it.",
    ),
    right(
        "They differ in who leaves the next year.",
        "K-means never saw that column, so it could not have arranged this.",
    ),
)
