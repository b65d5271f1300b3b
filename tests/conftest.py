def pytest_addoption(parser):
    parser.addoption(
        "--real",
        action="store_true",
        help="run the notebooks that have real-data cells, with those cells",
    )
