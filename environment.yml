name: perfteach
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - charset-normalizer>=3.4
  - ipywidgets>=8.1.5
  - jupyterlab>=4.3
  - matplotlib-base>=3.9
  - numpy>=2.0
  - openpyxl>=3.1
  - psutil>=5.9
  - scipy>=1.13
  - pip
  - pip:
      - --editable .
