#include "tests/support/oversized.h"

namespace nodefit {
namespace {

/// `pattern` again and again, with each @ replaced by a rising number.
QByteArray numbered(const QByteArray& pattern, int count)
{
    QByteArray text;
    for (int number = 1; number <= count; ++number)
        text += QByteArray(pattern).replace('@', QByteArray::number(number));
    return text;
}

QByteArray aliasBomb()
{
    QByteArray text = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n";
    for (int level = 1; level < 12; ++level)
        text += QString("a%1: &a%1 [%2x]\n").arg(level).arg(QString("*a%1, ").arg(level - 1).repeated(9)).toUtf8();
    return text;
}

} // namespace

QList<Oversized> oversizedFiles()
{
    const QByteArray plan = "nodefit: 1\n";
    const QByteArray node = "- {name: n@, cpu: 4, memory: 999Gi}\n";
    const QByteArray option =
        "    o@: {choices: {a: {kubespawner_override: {mem_limit: 1G}}, b: {kubespawner_override: {mem_limit: 2G}}}}\n";
    const QStringList history{"replay", EXAMPLES "eks-research-hub.yaml", "--activity"};
    return {
        {{"fit"}, plan + QByteArray(3'000'000, '#'), "larger than the limit of 2 MiB"},
        {{"fit"}, QByteArray(2'000'000, '['), "more than 200000 lines"},
        {{"fit"}, QByteArray(190'000, '['), "nested more than 100"},
        {{"fit"}, ",", "a stray comma"},
        {{"fit"}, plan + "a: &a [*a]", "this alias is inside"},
        {{"fit"}, plan + aliasBomb(), "more than 1000000 values"},
        {{"fit"}, plan + "nodes:\n" + numbered(node, 5001), "more than 5000 node types"},
        {{"fit"},
         plan + "nodes: [{name: a, cpu: 1, memory: 1Ti, choices: [" + numbered("@Gi,", 201) + "]}]",
         "more than 200 choices"},
        {{"fit"}, plan + "pods:\n" + numbered("- {name: p@}\n", 2001), "more than 2000 flavours"},
        {{"fit"},
         plan + "nodes:\n" + numbered(node, 400) + "pods:\n" + numbered("- {name: p@}\n", 251),
         "more than 100000 pairs"},
        {{"fleet"}, plan + "demand:\n" + numbered("- {choice: @Gi, count: 1}\n", 2001), "more than 2000 lines"},
        {{"replay", "--node", "r5.xlarge", "--users", "999999999"},
         plan + "demand: [{choice: 1Gi, count: 1}]",
         "at most 10000000"},
        {{"replay"},
         plan + "periods:\n" + numbered("- {choice: 1Gi, count: @}\n", 1001),
         "more than 1000 periods and warm-ups"},
        {{"compare"}, plan + "scenarios:\n" + numbered("- {name: s@}\n", 51), "more than 50 scenarios"},
        {{"audit"}, aliasBomb(), "more than 1000000 values"},
        {{"resize", "--plan", EXAMPLES "eks-research-hub.yaml"}, aliasBomb(), "more than 1000000 values"},
        {{"audit", "--fix"}, "singleuser: {}\n" + QByteArray(3'000'000, '#'), "larger than the limit of 2 MiB"},
        {{"audit"}, "- display_name: a\n  profile_options:\n" + numbered(option, 40), "more than 20000 selections"},
        {{"import"}, "{\"a\":" + QByteArray(1'000'000, '['), "nested more than 100"},
        {{"import"}, "{\"a\":[" + QByteArray("1,").repeated(3'000'000), "more than 1000000 values"},
        {{"import"},
         "items:\n- a:\n" + QByteArray("  - 12345678\n").repeated(500'000),
         "larger than the limit of 2 MiB"},
        {{"import"}, "name,cpu,memory\n" + numbered("n@,4,8\n", 50'000), "more than 5000 node types"},
        {{"import"}, "name,cpu,memory\n" + QByteArray(9'000'000, 'a'), "longer than 4000000 characters"},
        {{"import"}, "name,cpu,memory\n\"" + QByteArray(9'000'000, '\n'), "never closed"},
        {{"import"}, "job \"j\" {\n" + QByteArray("# comment\n").repeated(200'000), "larger than the 1 MiB"},
        {{"import"}, "job \"j\" {\na = " + QByteArray(500'000, '['), "nested too deeply"},
        {{"import"},
         "locals { a = [" + QByteArray("1,").repeated(100) + "] }\njob \"j\" {\n" +
             QByteArray("dynamic \"group\" {\nfor_each = local.a\ncontent {\n").repeated(5) + QByteArray(11, '}'),
         "too many steps"},
        {{"import"},
         "about:\n  timestamp: 1790000000\ncompute:\n" + QByteArray(1'100'000, '\n'),
         "more than a million lines"},
        {{"import"},
         "{\"SpotPriceHistory\":[" +
             numbered(
                 R"({"AvailabilityZone":"a","InstanceType":"t@","ProductDescription":"Linux/UNIX","SpotPrice":"1","Timestamp":1790000000},)",
                 150'001),
         "more than 150,000 prices"},
        {history, "start,end,shape\n" + numbered("0,9,s@\n", 201), "more than 200 shapes"},
        {history, R"({"result":[{"values":[)" + numbered(R"([@,"1"],)", 600'000), "more than 1000000 values"},
        {history, R"({"result":[{"values":[)" + numbered(R"([@1,"0"],[@2,"99999"],)", 200) + R"([9999,"0"]]}]})",
         "more than 10000000 stays"},
        {history, "[I 2026-03-02 09:00:47.459 JupyterHub app:1] Starting\n" + QByteArray(9'000'000, 'a'),
         "longer than 4000000 characters"},
        {{"advise"}, "time,name,cpu_cores\n" + numbered("0,s@,1\n", 50'001), "more than 50000 series"},
    };
}

} // namespace nodefit
