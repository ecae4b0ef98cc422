# A small run of everything that needs no download. It overrides config.yaml.
demo: true
links:
  dimension: 16
  focus: {dataset: karate}
  networks:
    drugbank: null
    cora: null
    karate: {repeats: 1}
  embeddings:
    sdne: {settings: {hidden: 100}}
  pollution_levels: [0.5]
  dimensions: [8]

study:
  downloads: false
  by_default: true
  splits: 3
  hidings: [random]
  predictors: {paper: null, gnn: null, als: null}

predict:
  networks:
    les_miserables: {bundled: les_miserables, top: 100}

ratings:
  run: [generated]
  splits: 3
  oversampling: {sets: [breast_cancer], repeats: 1}
