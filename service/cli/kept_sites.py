"""Updating the kept results sites after a command, as a running server does in the background."""

from typing import TYPE_CHECKING

from service.cli.output import print_line, progress_bar

if TYPE_CHECKING:
    from service.usecases.context import Context, Progress
    from service.usecases.installation import Installation
    from service.usecases.site.writing import SiteParts


def update_kept_sites(installation: "Installation") -> None:
    """Update each site that is behind. A failure is reported, and does not fail the command."""
    from service.usecases.site.updating import update_sites

    with progress_bar("Updating the results site") as progress:
        causes = update_sites(installation, _draw_site, progress)
    for cause in causes:
        print_line(f"cardnight: The results site could not be updated: {cause}", err=True)


def _draw_site(context: "Context", site: "SiteParts", progress: "Progress") -> None:
    from service.pages.site.building import draw_site  # slow to load, and most commands have nothing to draw

    draw_site(context, site, progress)
