"""The registers of people and of zines, and the leads."""

from dragonsteeth_dashboard.custodian import leads, people_register, zine_register
from dragonsteeth_dashboard.custodian.deeds import custodians_page
from dragonsteeth_dashboard.parts.controls import tabs

_REGISTERS = {"people": people_register, "zines": zine_register, "leads": leads}


def show() -> None:
    with custodians_page("Registers", "Who is who, which zine is which, and what may be a game.") as catch_up:
        register = _REGISTERS[tabs({name: name.capitalize() for name in _REGISTERS})]
        register.draw_form()
        catch_up()
        register.show_register()


if __name__ == "__main__":
    show()
