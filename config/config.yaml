# The settings of both papers. config/README.md explains each key.
seed: 0
mirror: null

links:
  protocols: [published, leak_free]
  folds: 3
  pollution: 0.25
  dimension: 64
  focus: {dataset: drugbank, embedding: sdne, classifier: rf}
  networks:
    drugbank: {source: drug_drug.txt, protocols: [published, leak_free]}
    karate: {bundled: karate_club, protocols: [published, leak_free], repeats: 10}
    cora: {source: cora.cites, protocols: [published, leak_free], non_edges: 100000}
  embeddings:
    deepwalk: {use: pulink.embeddings.deepwalk.DeepWalk}
    gf: {use: pulink.embeddings.factorisation.GraphFactorisation}
    node2vec: {use: pulink.embeddings.node2vec.Node2Vec}
    line: {use: pulink.embeddings.line.LINE}
    sdne: {use: pulink.embeddings.sdne.SDNE}
  classifiers:
    rf: {use: pulink.PairForest, settings: {n_estimators: 100}}
    svm: {use: pulink.PairSVM}
    lr: {use: pulink.PairLogistic}
    dt: {use: pulink.PairForest, settings: {n_estimators: 1, max_features: null, bootstrap: false}}
    nb: {use: pulink.PairNaiveBayes}
  methods:
    none: {use: pulink.NoPU}
    standard: {use: pulink.StandardPU}
    bagging: {use: pulink.BaggingPU}
    two_step: {use: pulink.TwoStepPU}
  control: {use: pulink.pu.threshold.TunedThreshold}
  pollution_levels: [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7]
  dimensions: [8, 16, 32, 64, 128]
  tree_counts: [10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 110, 120]

predict:
  networks: {}  # such as {mine: {path: edges.csv, top: 500}}

ratings:
  run: [movielens]
  datasets:
    movielens: {source: u.data, stabilize: false}
    generated:
      generate: {n_users: 150, n_items: 120, n_ratings: 9000}
      stabilize: false
  splits: 5
  test_share: 0.1
  pmf:
    n_factors: 5
    regularization: 0.1
    n_epochs: 50
    n_batches: 9
    learning_rate: 0.005
    momentum: 0.8
    biases: null  # on, except under the paper's update (stabilize: false)
  adaptive: {eta: 0, xi1: 1}
  bayesian: {n_factors: 10, n_samples: 150, burn_in: 30}
  sweeps:
    regularization: [0.001, 0.01, 0.05, 0.1, 0.5]
    n_factors: [3, 5, 6, 10, 20]
    n_epochs: [10, 20, 30, 40, 50]
  tuning:
    validation_share: 0.1
    xi2: [0.12, 0.18, 0.25, 0.35, 0.5, 0.7, 1]
    regularization: [0.01, 0.025, 0.05, 0.1, 0.15]
  oversampling:
    sets: [abalone9-18, ecoli3, glass1, haberman, pima, vehicle1, yeast3, yeast4]
    folds: 5
    repeats: 3
