# `quarto render` publishes the notebooks' stored outputs. `kit report` executes copies of them first.
project:
  type: website
  output-dir: reports/site
  render:
    - notebooks/index.ipynb
    - notebooks/[01]*.ipynb
    - notebooks/graders/[1-6]*.ipynb
    - notebooks/receipts.ipynb
  post-render: notebooks/theme/finish.py

website:
  title: storeweek
  search: false
  page-navigation: true
  bread-crumbs: false
  page-footer:
    center: storeweek reports on a log. It signs nothing off, blames no one and ranks no store.
  sidebar:
    style: docked
    collapse-level: 2
    contents:
      - {href: notebooks/index.ipynb, text: The answer}
      - notebooks/01-business-case.ipynb
      - notebooks/02-architecture.ipynb
      - notebooks/03-explorer.ipynb
      - notebooks/04-corpus.ipynb
      - notebooks/05-prompt.ipynb
      - section: 6. Evals
        href: notebooks/06-evals.ipynb
        contents:
          - notebooks/graders/1-not-counted.ipynb
          - notebooks/graders/2-waived.ipynb
          - notebooks/graders/3-ranges.ipynb
          - notebooks/graders/4-verdict.ipynb
          - notebooks/graders/5-refusals.ipynb
          - notebooks/graders/6-key-check.ipynb
      - notebooks/07-unit-cost.ipynb
      - notebooks/08-code.ipynb
      - notebooks/09-volume.ipynb
      - notebooks/10-threat-model.ipynb
      - notebooks/11-guardrails.ipynb
      - notebooks/12-frameworks.ipynb
      - notebooks/13-observability.ipynb
      - notebooks/14-deployment.ipynb
      - notebooks/receipts.ipynb

execute:
  enabled: false

format:
  html:
    # Quarto's other themes fetch fonts, and its other math methods a script.
    theme:
      light: [default, notebooks/theme/board.scss, notebooks/theme/light.scss]
      dark: [default, notebooks/theme/board.scss, notebooks/theme/dark.scss]
    html-math-method: mathml
    respect-user-color-scheme: true
    highlight-style: a11y
    html-table-processing: none
    code-fold: true
    code-overflow: wrap
    toc: false
    anchor-sections: false
    lang: en-GB
    grid: {sidebar-width: 250px, body-width: 980px, margin-width: 0px}
