// Never run: the compiler must take the right uses of a layer, and refuse the wrong ones.
import { DynamoDBClient } from "@aws-sdk/client-dynamodb";
import { DataLayer, keyOfOrder, type Line, type User } from "./layers_upkeep";

export async function use(client: DynamoDBClient): Promise<Line[]> {
  const db = new DataLayer(client, { Shop: "shop-test" });
  const user: User = await db.signUp({ name: "ada", city: "Oslo" });
  await db.putUser(user, { replace: false });
  keyOfOrder({ orderId: "1" });
  // @ts-expect-error: no such table
  new DataLayer(client, { Shops: "shop-test" });
  // @ts-expect-error: not a listed value
  await db.pay({ orderId: "1", depot: "n", status: "lost" });
  // @ts-expect-error: the city is required
  await db.signUp({ name: "ada" });
  // @ts-expect-error: it may be missing
  (await db.getUser(user)).city;
  for await (const order of db.ordersWithLines(user)) return order.related;
  return (await db.linesOfOrder({ orderId: "1" }).page({ size: 10 })).items;
}
