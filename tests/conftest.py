import pytest
from projects import Project


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "a project")


@pytest.fixture(scope="session", autouse=True)
def private_home(tmp_path_factory):
    """No test may read the user's settings, or leave a browser's or pip's cache among them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
        for kind in ["CACHE", "CONFIG", "DATA", "STATE"]:
            patch.delenv(f"XDG_{kind}_HOME", raising=False)
        yield
