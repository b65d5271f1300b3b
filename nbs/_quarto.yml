project:
  type: website

format:
  html:
    theme: default
    grid:
      body-width: 900px # a line of 88 characters fits
    css: styles.css
    toc: true
    html-math-method: mathml # needs no network

website:
  navbar:
    background: primary
    search: true
    left:
      - text: Guides
        href: guides/01_scans.ipynb
      - text: API
        href: api.ipynb
  sidebar:
    style: floating
    collapse-level: 1
  page-navigation: true

metadata-files: [nbdev.yml, sidebar.yml]
