import {
  type AttributeValue,
  DeleteItemCommand,
  type DynamoDBClient,
  GetItemCommand,
  PutItemCommand,
  QueryCommand, // needs: query
  type QueryCommandInput, // needs: query
  ScanCommand, // needs: scan
  type TransactWriteItem,
  TransactWriteItemsCommand, // needs: transaction update
  UpdateItemCommand, // needs: update
} from "@aws-sdk/client-dynamodb";

/** A number with more digits than a JavaScript number holds. */
export class Decimal {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  toString(): string {
    return this.text;
  }
}

/** Read as a `number` whenever that is exact. */
export type Integer = number | bigint;

/** Read as a `number` whenever that is exact. */
export type Numeric = number | bigint | Decimal;

/** A record of a read that returns several entities. */
export interface Tagged<Name, Found> {
  entity: Name;
  record: Found;
}

/** A record, and what the next pattern found for it. */
export interface Followed<Name, Found, Related> extends Tagged<Name, Found> {
  related: Related;
}
