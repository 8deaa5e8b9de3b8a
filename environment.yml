name: storeweek
channels:
  - conda-forge
dependencies:
  - python=3.12
  - quarto>=1.9,<2
  - pip
