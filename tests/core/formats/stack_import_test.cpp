#include "core/dynamo/json.h"
#include "core/formats/stacks/yaml.h"
#include "tests/core/formats/importing.h"

using namespace keyloom;
using namespace keyloom::testing;

namespace {

const std::string idKey = "AttributeDefinitions: [{AttributeName: id, AttributeType: N}], KeySchema: "
                          "[{AttributeName: id, KeyType: HASH}]";

/// A template with one table, whose name is the last of its lines.
std::string named(const std::string& head, const std::string& name, const std::string& indent = "") {
    return head + "\n" + indent + "Resources:\n  " + indent + "Things:\n    " + indent +
           "Type: AWS::DynamoDB::Table\n    " + indent + "Properties:\n      " + indent + "<<: {" + idKey +
           "}\n      " + indent + "TableName: " + name + '\n';
}

std::string service(const std::string& head, const std::string& name) {
    return named("service: shop\n" + head + "\nresources:", name, "  ");
}

std::string yamlAsJson(const std::string& text) {
    std::vector<std::string> warnings;
    const std::string json = toJson(parseYaml(text, warnings));
    return json + join(warnings, "");
}

/// Ten levels of ten references each, from `line` with LEVEL and REFERENCE filled in.
std::string multiplying(const QString& line, const QString& reference, const QString& separator) {
    QString text;
    for (int level = 1; level <= 10; ++level) {
        const QStringList references(10, QString(reference).replace("BELOW", QString::number(level - 1)));
        text += QString(line)
                    .replace("LEVEL", QString::number(level))
                    .replace("REFERENCE", references.join(separator));
    }
    return text.toStdString();
}

} // namespace

class StackImportTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void readsYaml() {
        COMPARE_TEXT(yamlAsJson("a: [N, no, 007, 1.50, '1', true, ~, 2010-09-09, !!str 5]"),
                     R"({"a":["N","no","007",1.50,"1",true,null,"2010-09-09","5"]})");
        COMPARE_TEXT(yamlAsJson("- !Ref a\n- !If [c, !GetAZs '', !Condition d]"),
                     R"([{"Ref":"a"},{"Fn::If":["c",{"Fn::GetAZs":""},{"Condition":"d"}]}])");
        COMPARE_TEXT(yamlAsJson("- &a {x: 1, y: 1}\n- &b {y: 2, z: 2}\n- {<<: [*a, *b], x: 3}"),
                     R"([{"x":1,"y":1},{"y":2,"z":2},{"x":3,"y":1,"z":2}])");
        COMPARE_TEXT(yamlAsJson("---\ra: 1\r\na: 2\n---\n"),
                     R"({"a":2}line 3: a is given twice, and the last counts.)");
    }

    void evaluatesFunctions() {
        const std::string head = R"(
Parameters:
  Env: {Type: String, Default: prod}
  Size: {Type: Number, Default: 100}
  Names: {Type: CommaDelimitedList, Default: "one, two"}
  Choice: {Type: String, AllowedValues: [red, blue]}
  Open: {Type: String}
  Stored: {Type: AWS::SSM::Parameter::Value<String>, Default: /app/name}
Mappings: {ByEnv: {dev: {Name: small}, prod: {Name: large}}}
Conditions:
  IsProd: !Equals [!Ref Env, prod]
  Both: !And [!Condition IsProd, !Not [!Equals [!Ref Size, "100"]]]
  Either: !Or [!Condition Both, !Condition IsProd])";
        for (const auto& [name, expected] : std::vector<std::pair<std::string, std::string>>{
                 {"!Ref Env", "prod"},
                 {"{Ref: Size}", "100"},
                 {"!Sub ${Env}-t-${Size}", "prod-t-100"},
                 {"!Sub ['${a}-${Env}', {a: !Ref Size}]", "100-prod"},
                 {"!Join [., [!Ref Env, !Ref AWS::NoValue, x]]", "prod.x"},
                 {"!Select [1, !Ref Names]", "two"},
                 {"!Select ['0', !Split [/, abc/def]]", "abc"},
                 {"!FindInMap [ByEnv, !Ref Env, Name]", "large"},
                 {"!FindInMap [ByEnv, qa, Name, {DefaultValue: other}]", "other"},
                 {"!FindInMap [ByEnv, !Ref Open, Name]", "small"},
                 {"!If [Both, yes, not]", "not"},
                 {"!If [Either, yes, not]", "yes"},
                 {"!If [IsProd, !Ref AWS::NoValue, not]", "Things"},
                 {"!Ref Choice", "red"},
                 {"!Ref Open", "Things"},
                 {"!Ref Stored", "Things"},
                 {"!ImportValue shared", "Things"},
                 {"'{{resolve:ssm:/app/name:1}}'", "Things"},
                 {"!Sub ${AWS::StackName}-${Open}", "StackName-Open"},
                 {"!Join [[x], [abc, d]]", "abcd"},
                 {"my table", "my-table"}})
            COMPARE_TEXT(outlineOf(opened(named(head, name)).model), expected + " id:N");
        VERIFY_CONTAINS(warningsOf(opened(named(head, "!Ref Open"))), "No value until deployment: Open.");
        VERIFY_CONTAINS(warningsOf(opened(named(head, "!Ref Choice"))), "Choice is red");
        COMPARE_TEXT(warningsOf(opened(named(head, "!Ref Env"))), "");
    }

    void readsEveryKindOfTableAndListsTheRest() {
        const OpenedFile file = opened(R"(
Description: Two regions
Parameters: {Big: {Default: "false"}, Kind: {Type: String}}
Conditions: {IsBig: !Equals [!Ref Big, true]}
Resources:
  Off: {Type: AWS::Serverless::SimpleTable, Condition: IsBig}
  Rival: {Type: AWS::Serverless::SimpleTable, Condition: IsBig, Properties: {TableName: Simple}}
  Simple:
    Type: AWS::Serverless::SimpleTable
    Properties: {PrimaryKey: {Name: n, Type: Number}, ProvisionedThroughput: {ReadCapacityUnits: 1}}
  Global:
    Type: AWS::DynamoDB::GlobalTable
    DeletionPolicy: Retain
    Properties:
      AttributeDefinitions: [{AttributeName: a, AttributeType: !Ref Kind}, {AttributeName: b, AttributeType: B}]
      KeySchema: [{AttributeName: a, KeyType: HASH}]
      WriteProvisionedThroughputSettings: {WriteCapacityAutoScalingSettings: {MinCapacity: 1}}
      TimeToLiveSpecification: {AttributeName: until, Enabled: "True"}
      SSESpecification: {SSEEnabled: !Ref Big}
      Replicas: [{Region: !Ref AWS::Region}]
      GlobalSecondaryIndexes:
        - !If [IsBig, {IndexName: Extra}, !Ref AWS::NoValue]
        - IndexName: ByBoth
          KeySchema: [{AttributeName: b, KeyType: HASH}, {AttributeName: a, KeyType: HASH}]
          Projection: {ProjectionType: INCLUDE, NonKeyAttributes: !Split [",", "x,y"]}
  Fn::ForEach::Logs: [Name, [a-1, b-2], {"Log&{Name}": {Type: AWS::Serverless::SimpleTable}}]
  Queue: {Type: AWS::SQS::Queue}
  Inner: {Type: AWS::CloudFormation::Stack}
)");
        COMPARE_TEXT(outlineOf(file.model),
                     "Simple n:N provisioned\nGlobal a provisioned ttl=until; ByBoth b:B,a [x,y]\n"
                     "Loga1 id\nLogb2 id\nOff id");
        COMPARE_TEXT(file.model.description, "Two regions");
        for (const char* part :
             {"WriteProvisionedThroughputSettings, Replicas and DeletionPolicy.",
              "Off is created only if IsBig", "It is left out, as another table has its name",
              "the index Extra is left out unless IsBig is true", "deployment: Kind.",
              "Inner is a nested stack", "2 other resources (SQS::Queue, CloudFormation::Stack)"})
            VERIFY_CONTAINS(warningsOf(file), part);
    }

    void resolvesServerlessVariables() {
        qputenv("KEYLOOM_TEST_NAME", "leaked");
        const std::string head = R"(provider: {name: aws, stage: "${opt:stage, 'qa'}"}
params: {default: {a: usual, b: usual}, qa: {b: own}}
custom: {names: {qa: first, default: second}, loop: "${self:custom.loop}", list: [zero, one]})";
        for (const auto& [name, expected] : std::vector<std::pair<std::string, std::string>>{
                 {"${self:service}-${sls:stage}-${aws:region}", "shop-qa-us-east-1"},
                 {"t-${opt:stage}", "t-qa"},
                 {"'t-${opt:stage, self: provider.stage}'", "t-qa"},
                 {"${self:custom.names.${self:provider.stage}}", "first"},
                 {"${self:custom.names.prod, self:custom.names.default}", "second"},
                 {"${env:KEYLOOM_TEST_NAME, \"a,b\"}", "a-b"},
                 {"t-${env:KEYLOOM_TEST_NAME}", "t-KEYLOOM_TEST_NAME"},
                 {"t-${opt:n, 5}-${self:custom.list.1}", "t-5-one"},
                 {"${param:a}-${param:b}", "usual-own"},
                 {"${self:custom.loop}", "Things"},
                 {"!Sub ${self:service}-${AWS::Region}", "shop-Region"}})
            COMPARE_TEXT(outlineOf(opened(service(head, name)).model), expected + " id:N");
        COMPARE_TEXT(outlineOf(opened(service("provider: {name: aws}", "t-${self:provider.stage}")).model),
                     "t-dev id:N");
    }

    void followsFilesOnlyInItsOwnFolder() {
        const Inbox inbox;
        inbox.write("secret.yml", "name: leaked");
        inbox.write("app/names.json", R"({"dev": {"table": "orders"}})");
        inbox.write("app/parts/one.yml",
                    named("", "${self:custom.dev.table}-${file(../secret.yml):name, 'safe'}"));
        inbox.write("app/parts/two.yml", "Other: {Type: AWS::Serverless::SimpleTable}");
        const OpenedFile file = openFile(inbox.write("app/serverless.yml", R"(
service: {name: shop}
provider: {name: aws}
custom: ${file(names.json)}
resources:
  - ${file(./parts/one.yml)}
  - Resources: ${file(parts/two.yml)}
  - ${file(parts/gone.js)}
)"));
        COMPARE_TEXT(outlineOf(file.model), "orders-safe id:N\nOther id");
        COMPARE_TEXT(file.model.name, "shop");
        VERIFY_CONTAINS(warningsOf(file), "../secret.yml is outside this file's folder");
        VERIFY_CONTAINS(warningsOf(file), "parts/gone.js is not beside this file");
        COMPARE_TEXT(outlineOf(openFile(inbox.path("app/parts/two.yml")).model), "Other id");
    }

    void namesThePlaceOfAFault() {
        VERIFY_CONTAINS(refusalOf("Resources:\n  a: [1\n  b: 2\n"),
                        "file.txt: line 3, column 4: not valid YAML");
        VERIFY_CONTAINS(refusalOf("Resources: {Q: {Type: AWS::SQS::Queue}}"), "there is no DynamoDB table");
        VERIFY_CONTAINS(refusalOf("Resources: {T: {Type: AWS::DynamoDB::Table}}"),
                        "$.Resources.T.Properties.KeySchema: this field is missing");
        VERIFY_CONTAINS(refusalOf(named("", "{{ name }}")), "line 7: a list or a map is used as a name");
        VERIFY_CONTAINS(refusalOf("a: 1\n---\nb: 2"), "a second YAML document");
        VERIFY_CONTAINS(refusalOf("a: &a [*a]"), "this alias is inside");
        VERIFY_CONTAINS(refusalOf("// mine\n{}"), "line 1, column 1: not valid JSON");
        VERIFY_CONTAINS(refusalOf("a:\n\tb: 1\n\tc: 2"), "Indent with spaces");
        VERIFY_CONTAINS(refusalOf(", a"), "not valid YAML");
    }

    void refusesWhatPassesALimit() {
        VERIFY_CONTAINS(
            refusalOf("a0: &a0 x\n" + multiplying("aLEVEL: &aLEVEL [REFERENCE]\n", "*aBELOW", ",")),
            "limit of 32 MB");
        VERIFY_CONTAINS(refusalOf("a: " + std::string(300, '[') + std::string(300, ']')),
                        "limit of 256 levels");
        VERIFY_CONTAINS(refusalOf("a: " + std::string(3 << 20, 'x')), "limit of 2 MB");
        VERIFY_CONTAINS(refusalOf(service("a0: " + std::string(9000, 'x') + '\n' +
                                              multiplying("aLEVEL: REFERENCE\n", "${self:aBELOW}", ""),
                                          "${self:a10}")),
                        "limit of 256 MB");
        VERIFY_CONTAINS(refusalOf(named("Conditions: {A: !Not [!Condition A]}", "!If [A, a, b]")),
                        "refer to itself");
    }
};

KEYLOOM_TEST(StackImportTest)
#include "stack_import_test.moc"
