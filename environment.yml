# conda env create -f environment.yml, puis conda activate pedagogie et pedagogie cours.
# Les bornes sont celles de pyproject.toml : un test y veille.
name: pedagogie
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18,<0.12
  - beautifulsoup4>=4.13,<5
  - ipywidgets>=8.1.7,<9
  - jinja2>=3.1.6,<4
  - jupyterlab>=4.4,<5
  - markdown-it-py>=3,<5
  - matplotlib-base>=3.10,<4
  - numpy>=2.2,<3
  - openpyxl>=3.1.5,<4
  - pandas>=3,<4
  - scikit-learn>=1.8,<2
  - scipy>=1.15,<2
  - pip
  - pip:
      - jupyterlab-language-pack-fr-FR>=4.4,<5
      - python-calamine>=0.12,<1
      - --editable .
