# What the jobs import, for `--sdm conda`. pulink.post-deploy.sh adds pulink itself.
channels: [conda-forge]
dependencies:
  - python=3.11
  - jinja2=3
  - lazy-loader=0
  - markdown-it-py=4
  - matplotlib-base=3
  - networkx=3.6
  - numba=0.68
  - numpy=2.4
  - pandas=3
  - pooch=1.9
  - pyarrow
  - pydantic=2
  - python-calamine
  - pytorch-cpu=2.13
  - scikit-learn=1.9
  - scipy=1.17
  - tabulate
  - tqdm=4
  - pip
  - pip: [imbalanced-learn==0.14.2, implicit==0.7.3, torch-geometric==2.8.1, xgboost-cpu==3.2.0]
