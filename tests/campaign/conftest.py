from tests.campaign.sparring import world

__all__ = ["world"]
