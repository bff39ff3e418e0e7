"""A SOAP service on someone else's stack, on a free loopback port.

    spyne_service.py LOG URL_FILE

What it answers depends on the sku. LOG gets a line for each call.
"""

import logging
import os
import sys
from wsgiref.simple_server import make_server

from spyne import Application, ComplexModel, Decimal, Fault, Integer, ServiceBase, Unicode, rpc
from spyne.protocol.soap import Soap11
from spyne.server.wsgi import WsgiApplication

NAMESPACE = "urn:example:warehouse"


def log(*words: object) -> None:
    with open(sys.argv[1], "a", encoding="utf-8") as file:
        print(*words, file=file)


class Stock(ComplexModel):
    __namespace__ = NAMESPACE
    _type_info = [("count", Integer), ("lot", Unicode), ("price", Decimal)]


class Warehouse(ServiceBase):
    @rpc(Unicode, Unicode, _returns=Stock)
    def stock(ctx: object, site: str, sku: str) -> Stock:
        log("stock", site, sku)
        if site == "north" and sku == "north-down":
            raise Fault("Server", "the site is down")
        if sku == "unknown":
            raise Fault("Client.NoSuchPart", "no such part")
        is_out = sku == "none" or (site == "north" and sku == "south-only")
        lot = None if site == "north" and sku == "no-lot" else f"{site} <{sku}> & 'co'"
        return Stock(count=0 if is_out else 12, lot=lot, price="19.5")

    @rpc(Unicode, Integer, _returns=Unicode)
    def ship(ctx: object, lot: str, quantity: int) -> str:
        log("ship", lot, quantity)
        if "jam" in lot:
            raise Fault("Server", "the conveyor has jammed")
        return f"parcel-{quantity}"


logging.disable()
application = Application(
    [Warehouse], NAMESPACE, in_protocol=Soap11(validator="lxml"), out_protocol=Soap11()
)
server = make_server("127.0.0.1", 0, WsgiApplication(application))
with open(sys.argv[2] + ".new", "w", encoding="utf-8") as url_file:
    print(f"http://127.0.0.1:{server.server_port}/", file=url_file)
os.rename(sys.argv[2] + ".new", sys.argv[2])
server.serve_forever()
