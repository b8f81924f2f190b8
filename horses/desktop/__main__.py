"""What the icon runs. There is no terminal, so whatever goes wrong has to end in a message."""

import logging

from horses.desktop import dialogs


def main() -> None:
    try:
        # Here, so that a missing or broken file is a message too.
        from horses.desktop.launcher import launch

        launch()
    except Exception as error:
        logging.exception("The icon failed.")
        dialogs.tell(f"Horses can't start.\n\n{error}\n\n{dialogs.WHAT_TO_TRY}")


if __name__ == "__main__":
    main()
