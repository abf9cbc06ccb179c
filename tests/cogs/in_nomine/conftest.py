import pytest


@pytest.fixture
async def club(club):
    await club.start("in-nomine")
    return club
