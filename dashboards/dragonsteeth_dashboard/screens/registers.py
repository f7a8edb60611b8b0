"""The registers of people and of zines, and the leads."""

from dragonsteeth_dashboard.custodian import leads, people_register, zine_register
from dragonsteeth_dashboard.custodian.deeds import catch_up
from dragonsteeth_dashboard.parts.controls import tabs
from dragonsteeth_dashboard.parts.layout import title

_REGISTERS = {"people": people_register, "zines": zine_register, "leads": leads}


def show() -> None:
    title("Registers", "Who is who, which zine is which, and what may be a game.")
    register = _REGISTERS[tabs({name: name.capitalize() for name in _REGISTERS})]
    register.draw_form()
    catch_up()
    register.show_register()


if __name__ == "__main__":
    show()
