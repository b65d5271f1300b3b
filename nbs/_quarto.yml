project:
  type: website

format:
  html:
    theme: cosmo
    css: styles.css
    toc: true

website:
  navbar:
    background: primary
    search: true
  sidebar:
    style: floating
    collapse-level: 1
  page-navigation: true

metadata-files: [nbdev.yml, sidebar.yml]
