"""Time zones, as choices in a form."""

from collections import defaultdict
from functools import cache
from zoneinfo import available_timezones

# Other names, such as EST and Etc/GMT+5, are not places.
REGIONS = "Africa America Antarctica Arctic Asia Atlantic Australia Europe Indian Pacific"


@cache
def zones_by_region() -> dict[str, list[tuple[str, str]]]:
    """Return each region's zones, as their names and places."""
    found = defaultdict(list)
    for zone in sorted(available_timezones()):
        if (region := zone.partition("/")[0]) in REGIONS.split():
            found[region].append((zone, place_of(zone)))
    return {region: sorted(zones, key=lambda one: one[1]) for region, zones in found.items()}


def place_of(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")
