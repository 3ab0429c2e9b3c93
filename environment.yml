# conda env create -f environment.yml, puis conda activate pedagogie et pedagogie cours.
# Les bornes sont celles de pyproject.toml : un test y veille.
name: pedagogie
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.13
  - anywidget>=0.9.18,<0.12
  - beautifulsoup4>=4.13,<5
  - ipykernel>=6.17.1,<8
  - ipython>=7.34,<10
  - ipywidgets>=7.7.1,<9
  - jinja2>=3.1.6,<4
  - jupyter_client>=7.4.9,<9
  - jupyterlab>=4.4,<5
  - markdown-it-py>=3,<5
  - markupsafe>=2.1,<4
  - matplotlib-base>=3.10,<4
  - mdit-py-plugins>=0.5,<1
  - nbclient>=0.10,<1
  - nbformat>=5.10,<6
  - numpy>=2.1.3,<3
  - openpyxl>=3.1.5,<4
  - pandas>=2.2.3,<4
  - pillow>=11,<14
  - pygments>=2.18,<4
  - pyzmq>=26,<28
  - scikit-learn>=1.6.1,<2
  - scipy>=1.15,<2
  - tornado>=6.4,<7
  - traitlets>=5.7.1,<6
  - pip
  - pip:
      - jupyterlab-language-pack-fr-FR>=4.4,<5
      - latex2mathml>=3.78,<4
      - python-calamine>=0.12,<1
      - --editable .
