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

study:
  run: null  # every network below, and those of links.networks
  downloads: true
  by_default: false
  focus: pulink
  splits: 5
  hidings: [random, degree]
  predictors:
    pulink: {use: pulink.LinkPredictor, skip: [latest]}
    recommender: {use: pulink.Recommender, method: pulink, title: pulink, only: [latest, one_date, lists, lightgcn]}
    pulink_edges:
      title: pulink, links alone
      use: pulink.LinkPredictor
      edges_only: true
      only: [future, planetoid, cells, all_pairs]
    baselines: {title: Best baseline, use: pulink.study.predictors.baselines.Baselines, skip: [latest]}
    forest: {title: Random forest, use: pulink.study.predictors.forest.Forest, skip: [latest]}
    gnn:
      title: Graph neural network
      use: pulink.study.predictors.neural.GNN
      requires: torch_geometric
      only: [seal, planetoid, planetoid_hits, hard, cells]
    paper:
      title: SDNE, forest, Standard-PU
      use: pulink.study.predictors.paper.PaperModel
      settings:
        embedding: {use: pulink.embeddings.sdne.SDNE}
        classifier: {use: pulink.PairForest}
        method: {use: pulink.StandardPU}
      only: [drugbank, karate, cora]
      skip: [degree]
    popularity: {title: Popularity, use: pulink.recommender.baselines.Popularity, only: [latest, one_date, lists, lightgcn]}
    recent_popularity:
      title: Recent popularity
      use: pulink.recommender.baselines.RecentPopularity
      settings: {by_date: true}
      only: [one_date]
    ease: {title: EASE, use: pulink.recommender.baselines.EASE, only: [latest, one_date, lists]}
    recent_ease: {title: EASE on recent items, use: pulink.recommender.baselines.RecentEASE, only: [latest, one_date]}
    similar_items: {title: Similar items, use: pulink.recommender.baselines.SimilarItems, only: [latest, one_date, lists, lightgcn]}
    als: {title: ALS, use: pulink.recommender.als.ALS, requires: implicit, only: [latest, lists]}
  protocols:
    random: {title: Hidden at random, hide: random, test: 0.2}
    degree: {title: Hidden by degree, hide: degree, test: 0.2}
    all_pairs: {title: Among all pairs, hide: random, against: all}
    seal: {title: SEAL's 90/10, hide: random, metrics: [roc_auc, average_precision]}
    planetoid: {title: Split 85/5/10, hide: random, validation: 0.05, metrics: [roc_auc, average_precision]}
    planetoid_hits: {title: Split 70/10/20, hide: random, test: 0.2, validation: 0.1, metrics: [hits_at_100, mrr]}
    hard: {title: Hard negatives, hide: random, validation: 0.05, against: hard}
    matched: {title: Degree-matched negatives, hide: random, against: degree}
    directed: {title: Direction, hide: random, validation: 0.05, metrics: [roc_auc, average_precision]}
    reversed: {title: Against reversed links, hide: random, validation: 0.05, against: reversed, metrics: [roc_auc]}
    cells: {title: Hidden cells, hide: random, against: share, metrics: [aupr, roc_auc]}
    new_nodes: {title: New nodes, hide: nodes, against: all}
    new_drugs: {title: New drugs, hide: nodes, side: right, against: all, metrics: [aupr, roc_auc]}
    future: {title: The next period, hide: future, against: all, metrics: [average_precision, precision_at_1000]}
    releases: {title: "A later release, links alone", hide: later, against: all, edges_only: true, metrics: [average_precision, precision_at_100]}
    later: {title: A later release, hide: later, against: all, metrics: [average_precision, precision_at_100]}
    latest: {title: Each user's last fifth, hide: latest, against: all, metrics: [ndcg_at_10]}
    one_date: {title: Lists at one date, hide: future, against: lists}
    lists: {title: Lists of hidden items, hide: random, test: 0.2, against: lists, splits: 1}
    lightgcn: {title: LightGCN's split, hide: given, against: lists, metrics: [recall_at_20, ndcg_at_20]}
    ogb: {title: OGB's split, hide: given, against: given, splits: 5, metrics: [hits_at_20, hits_at_100]}
    lab: {title: Laboratory tests, hide: given, against: given, tally: discoveries, metrics: [average_precision, precision_at_100]}
    rephetio: {title: Rephetio's test, hide: given, against: given, cold: true, tally: discoveries, metrics: [average_precision, roc_auc]}
    given: {title: A given split, hide: given, against: given}
    own: {title: Each link's own non-edges, hide: given, against: own}
    given_links: {title: Given test links, hide: given}
  networks:
    drugbank_targets: {title: DrugBank's targets, source: drugbank2015_proteins.tsv, companions: [drugbank2023_targets.csv], layout: drugbank_targets, protocols: [releases]}
    drugbank_interactions:
      title: DrugBank's interactions
      source: drug_drug.txt
      companions: [id_drug.txt, ddi_drugs.csv.gz, ddi_train.csv.gz, ddi_valid.pt, ddi_test.pt]
      layout: drugbank_interactions
      protocols: [releases]
    side_effects: {title: Side effects, source: gsem.mat, layout: side_effects, protocols: [releases]}
    hmdd: {title: HMDD, source: hmdd2.csv, companions: [hmdd32.csv], layout: hmdd, protocols: [releases]}
    hetionet:
      title: Hetionet's treatments
      source: hetionet_sample.sif.gz
      companions: [clinical_trials.tsv, pharmacotherapydb.tsv]
      layout: hetionet_trials
      protocols: [releases]
    rephetio_drugcentral:
      title: DrugCentral
      source: hetionet_sample.sif.gz
      companions: [hetionet_binds.tsv, hetionet_associates.tsv, rephetio_compounds.tsv, rephetio_diseases.tsv, pharmacotherapydb.tsv, drugcentral_indications.tsv]
      layout: rephetio
      protocols: [rephetio]
    rephetio_trials:
      title: Clinical trials
      source: hetionet_sample.sif.gz
      companions: [hetionet_binds.tsv, hetionet_associates.tsv, rephetio_compounds.tsv, rephetio_diseases.tsv, pharmacotherapydb.tsv, clinical_trials.tsv]
      layout: rephetio
      protocols: [rephetio]
    trrust: {title: TRRUST, source: trrust2.tsv, layout: trrust, protocols: [releases, later]}
    clover: {title: CLOVER, source: clover.csv, layout: clover, protocols: [releases, later]}
    drugbank_ddi: {title: DrugBank_DDI, source: DrugBank_DDI.edgelist, max_folds: 3}
    ctd_dda: {title: CTD_DDA, source: CTD_DDA.edgelist, max_folds: 3}
    string_ppi: {title: STRING_PPI, source: STRING_PPI.edgelist, max_folds: 3}
    usair: {title: USAir, source: USAir.mat, layout: seal, protocols: [seal]}
    ns: {title: NS, source: NS.mat, layout: seal, protocols: [seal]}
    pb: {title: PB, source: PB.mat, layout: seal, protocols: [seal]}
    yeast: {title: Yeast, source: Yeast.mat, layout: seal, protocols: [seal]}
    celegans: {title: Celegans, source: Celegans.mat, layout: seal, protocols: [seal]}
    power: {title: Power, source: Power.mat, layout: seal, protocols: [seal]}
    router: {title: Router, source: Router.mat, layout: seal, protocols: [seal]}
    ecoli: {title: Ecoli, source: Ecoli.mat, layout: seal, protocols: [seal]}
    cora_words: {title: Cora with words, source: cora.tgz, layout: linqs, protocols: [planetoid, planetoid_hits, hard]}
    citeseer_words: {title: Citeseer with words, source: citeseer.tgz, layout: linqs, protocols: [planetoid, planetoid_hits, hard]}
    cora_directed: {title: "Cora, directed", source: cora.cites, columns: [2, 1], directed: true, protocols: [directed, reversed]}
    ogbl_ddi: {title: ogbl-ddi, source: ddi_train.csv.gz, companions: [ddi_valid.pt, ddi_test.pt], layout: ogb, protocols: [ogb]}
    gpcr:
      title: GPCR
      source: gpcr_admat_dgc.txt
      companions: [gpcr_simmat_dc.txt, gpcr_simmat_dg.txt, gpcr1_admat_dgc.txt]
      layout: yamanishi
      protocols: [cells, new_drugs, releases, later]
    ic:
      title: Ion channels
      source: ic_admat_dgc.txt
      companions: [ic_simmat_dc.txt, ic_simmat_dg.txt, ic1_admat_dgc.txt]
      layout: yamanishi
      protocols: [cells, new_drugs, releases, later]
    email_counts: {title: email-Eu's counts, source: email-Eu-core-temporal.txt.gz, columns: [1, 2], protocols: [all_pairs]}
    college_msg: {title: CollegeMsg, source: CollegeMsg.txt, time: time}
    email_eu: {title: email-Eu, source: email-Eu-core-temporal.txt.gz, time: 3}
    bitcoin_otc: {title: Bitcoin OTC, source: soc-sign-bitcoinotc.csv.gz, columns: [1, 2], weight: none, time: 4}
    lit_bm: {title: Lit-BM-17, source: lit_bm_17_with_date.tsv, columns: [2, 3], time: date}
    hi_ii_14: {title: HI-II-14, source: huri_releases.txt, layout: huri_releases, protocols: [later]}
    huri: {title: HuRI, source: HuRI.csv, companions: [huri_lab_results.tsv], layout: huri_lab, protocols: [lab]}
    movielens: {title: MovieLens 100K, source: u.data, columns: [1, 2], bipartite: true, weight: 3, time: 4, protocols: [latest]}
    movietweetings: {title: MovieTweetings, source: movietweetings_ratings.dat, layout: ratings, protocols: [one_date]}
    lastfm: {title: Last.fm, source: lastfm_user_artists.dat, layout: ratings, protocols: [lists]}
    gowalla: {title: Gowalla, source: gowalla_train.npz, companions: [gowalla_test.txt], layout: lightgcn, protocols: [lightgcn]}

predict:
  networks: {}  # such as {mine: {path: edges.csv, top: 500}}

recommend:
  datasets: {}  # such as {mine: {path: ratings.csv, top: 10}}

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
