"""The tuned code behind `kmeans` and `pca`. It changes how long they take, not what they find.

Read ../lecture.py first: tests/algorithms/test_engine.py holds every path here to it.

lloyd.py       The K-means loop.
  Runs side by side. NumPy spends as long on starting a small operation as on doing it, so all
  restarts share each operation. The first axis of every array is the run. Runs with different K
  share them too, in `elbow`: the centroids that a run lacks are NaN.

assign.py      The assign step.
  One matrix product. ‖x − μ‖² = ‖μ‖² − 2μ·x + ‖x‖² gives all distances at once, in float32.
  Close calls. Their rounding error has a known bound. Where it could change the winner, the
  example is decided again by the plain formula. After many of them, the product goes to float64.
  Margins (Hamerly's bound). Once few examples change, each notes how much farther its second
  nearest centroid is, and is skipped until the centroids have moved that far.

move.py        The move step.
  Running sums. Each cluster keeps its sum, and only examples that changed cluster touch it.
  Long rows are added up by a matrix product.

examples.py    What all runs on one table share.
  Measuring from the middle keeps the digits that matter in values like Unix times.
  Weights. A photo repeats its colors, so each color is one example that counts many times.
  J from the centroids alone. The spread of X is J plus the spread of the cluster means.

directions.py  PCA.
  The smaller matrix. XᵀX and XXᵀ have the same eigenvalues, so it takes the smaller one.
  Means near zero are taken out of XᵀX afterwards, which saves centering X.
  When squaring would blur the small variances, it takes the slower SVD of X instead.
"""
