"""Race night's pages."""

from horses.web.night import (
    auction,
    card,
    desk,
    details,
    door,
    downloads,
    guests,
    host,
    outside,
    owners,
    paper,
    phone,
    runners,
    screen,
    setup,
    sheets,
    sweep,
    tables,
    takings,
)

host.blueprint.register_blueprint(guests.blueprint)
desk.blueprint.register_blueprint(guests.desk_blueprint)
AREAS = (
    *(setup, details, card, sheets, paper),
    *(runners, outside, sweep),
    *(door, phone, owners, tables),
    *(host, screen, auction, desk, takings, downloads),
)
