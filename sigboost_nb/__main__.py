"""`python -m sigboost_nb` is the `sigboost` command."""

from sigboost_nb.cli.main import main

if __name__ == "__main__":
    main()
