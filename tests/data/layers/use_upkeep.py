"""Never run: mypy must take the right uses of a layer, and refuse the wrong ones."""

from layers_upkeep import DataLayer, Line, User, key_of_order


def use(client: object) -> list[Line]:
    db = DataLayer(client, {"Shop": "shop-test"})
    user: User = db.sign_up({"name": "ada", "city": "Oslo"})
    db.put_user(user, replace=False)
    key_of_order(order_id="1")
    DataLayer(client, {"Shops": "shop-test"})  # type: ignore[arg-type]
    db.pay(order_id="1", depot="n", status="lost")  # type: ignore[arg-type]
    db.sign_up({"name": "ada"})  # type: ignore[arg-type]
    db.get_user(name="ada")["city"]  # type: ignore[index]
    for order in db.orders_with_lines(name=user["name"]):
        return order["related"]
    return db.lines_of_order(order_id="1").page(size=10).items
