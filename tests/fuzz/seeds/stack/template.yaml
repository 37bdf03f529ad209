Transform: AWS::Serverless-2016-10-31
Parameters: {Stage: {Type: String, Default: dev}}
Mappings: {Keys: {dev: {Hash: PK}}}
Conditions: {Live: !Not [!Equals [!Ref Stage, dev]]}
Resources:
  Simple: {Type: AWS::Serverless::SimpleTable, Properties: {PrimaryKey: {Name: id, Type: String}}}
  Main:
    Type: AWS::DynamoDB::GlobalTable
    Properties:
      TableName: !If [Live, !Join ['-', [a, !Select [0, !Split [',', 'b,c']]]], !Sub '${Stage}-main']
      AttributeDefinitions: [{AttributeName: PK, AttributeType: S}]
      KeySchema: &keys [{AttributeName: !FindInMap [Keys, !Ref Stage, Hash], KeyType: HASH}]
      GlobalSecondaryIndexes: [{<<: {IndexName: Again}, KeySchema: *keys, Projection: {ProjectionType: KEYS_ONLY}}]
      TimeToLiveSpecification: {AttributeName: expires, Enabled: true}
