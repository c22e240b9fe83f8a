"""Shipped prices, and those that a user brings. The lists here have the clouds' forms, with figures of our own."""

import datetime

import yaml

from tests.program import InFolder, answer, output, plan

TODAY = datetime.date.today()
GCP = f"""---
about:
  generated: {TODAY:%a %b %d} 03:53:56 {TODAY.year}
  url: https://github.com/Cyclenerd/google-cloud-pricing-cost-calculator
compute:
  instance:
    n9a-highmem-4:
      cost:
        asia-east1:
          hour: 0.9
        us-central1:
          hour: 0.2
          hour_spot: 0.05
          month: 146
          month_1y: 73
          month_3y: 146
      cpu: 4
      ram: 32
  license:
    x: 1
"""


def aws_feed(date=TODAY, location="EU (Frankfurt)"):
    def entry(name, price, cpus, memory, system="Linux"):
        return {"price": price, "Instance Type": name, "vCPU": cpus, "Memory": memory, "Operating System": system}
    entries = [entry("r5.xlarge", "0.3330000000", "4", "32 GiB"), entry("r9g.xlarge", "0.1110000000", "4", "32 GiB"),
               entry("p9.xlarge", "9.0", "4", "1,024 GiB"), entry("r5.xlarge", "0.5", "4", "32 GiB", "Windows")]
    return {"manifest": {"currencyCode": "USD", "hawkFilePublicationDate": f"{date}T10:00:00Z"},
            "regions": {location: {str(number): each for number, each in enumerate(entries)}}}


def azure_item(price, sku="E4s v3", product="Virtual Machines Esv3 Series", **more):
    return {"currencyCode": "USD", "retailPrice": price, "armRegionName": "eastus", "skuName": sku,
            "productName": product, "armSkuName": "Standard_E4s_v3", "type": "Consumption"} | more


class PricesTest(InFolder):
    def with_prices(self, content, **keys):
        return output("import", self.file("prices", content), "--plan", self.file("plan.yaml", plan(**keys)))

    def prices(self, text):
        return [node["price_per_hour"] for node in answer("fit", "-", stdin=text)["nodes"]]

    def pools(self, instance, platform, *ways):
        return [{"name": way, "platform": platform, "instance": instance, "buy": way} for way in ways]

    def test_a_region_that_was_added(self):
        text = plan(region="af-south-1", nodes=self.pools("c5.12xlarge", "eks", "on-demand", "spot"))
        self.assertEqual(self.prices(text), [2.736, 0.3255])
        findings = answer("fit", "-", stdin=text)["findings"]
        (old,) = (each["message"] for each in findings if each["code"] == "price-is-old")
        self.assertIn("on-demand", old)

    def test_the_aws_feed_replaces_an_older_price_and_adds_a_type(self):
        text = self.with_prices(aws_feed(), region="eu-central-1", nodes=self.pools("r5.xlarge", "eks", "on-demand"),
                                pods=[{"name": "p", "cpu": 1, "memory": "20Gi"}], demand=[{"shape": "p", "count": 1}])
        self.assertEqual(self.prices(text), [0.333])
        source = yaml.safe_load(text)
        self.assertEqual([(each["name"], each["architecture"]) for each in source["machine_types"]],
                         [("r9g.xlarge", "arm64")])
        self.assertEqual(self.prices(text.replace("instance: r5.xlarge", "instance: r9g.xlarge")
                                     .replace('"r5.xlarge"', '"r9g.xlarge"', 1)), [0.111])
        ranking = answer("rank", "-", "--catalogue", "aws", "--arch", "arm64", stdin=text)
        self.assertEqual(ranking["candidates"][0]["node"], "r9g.xlarge")

    def test_an_older_list_does_not_replace_a_newer_price(self):
        text = self.with_prices(aws_feed(datetime.date(2020, 1, 1), "US East (N. Virginia)"),
                                nodes=self.pools("r5.xlarge", "eks", "on-demand"))
        self.assertEqual(self.prices(text), [0.252])

    def test_spot_takes_the_latest_price_of_the_dearest_zone(self):
        def row(zone, price, hour, product="Linux/UNIX"):
            return {"AvailabilityZone": zone, "InstanceType": "r5.xlarge", "ProductDescription": product,
                    "SpotPrice": price, "Timestamp": f"{TODAY}T0{hour}:00:00+00:00"}
        rows = [row("us-east-1a", "0.070000", 2), row("us-east-1a", "0.200000", 1), row("us-east-1b", "0.090000", 1),
                row("us-east-1b", "0.300000", 3, "Windows")]
        text = self.with_prices({"SpotPriceHistory": rows}, nodes=self.pools("r5.xlarge", "eks", "spot"))
        self.assertEqual(self.prices(text), [0.09])

    def test_azure_keeps_only_the_linux_meters(self):
        items = [azure_item(0.3, savingsPlan=[{"term": "1 Year", "retailPrice": 0.2}]), azure_item(0.04, "E4s v3 Spot"),
                 azure_item(0.05, "E4s v3 Low Priority"),
                 azure_item(0.6, product="Virtual Machines Esv3 Series Windows"),
                 azure_item(0.6, product="Esv3 Series Cloud Services"), azure_item(1300, type="Reservation")]
        text = self.with_prices({"Items": items, "NextPageLink": None},
                                nodes=self.pools("Standard_E4s_v3", "aks", "on-demand", "spot", "1-year"))
        self.assertEqual(self.prices(text), [0.3, 0.04, 0.2])
        notes = answer("import", self.file("page.json", {"Items": items, "NextPageLink": "next"}))["notes"]
        self.assertIn("cut short", " ".join(notes))
        self.assert_refused("in \"EUR\"", "import",
                            self.file("eur.json", {"Items": [azure_item(1, currencyCode="EUR")]}))

    def test_the_gcp_calculators_file(self):
        source = yaml.safe_load(self.with_prices(GCP, nodes=self.pools("n2-highmem-4", "gke", "on-demand")))
        self.assertEqual([(each["region"], each.get("buy"), each["per_hour"]) for each in source["prices"]],
                         [("us-central1", way, {"n9a-highmem-4": price})
                          for way, price in ((None, 0.2), ("spot", 0.05), ("1-year", 0.1))])
        self.assert_refused("cut short", "import", self.file("cut.yml", GCP[:GCP.index("      cpu")]))

    def test_importing_twice_changes_nothing(self):
        once = self.with_prices(aws_feed(), region="eu-central-1")
        self.assertEqual(output("import", self.folder / "prices", "--plan", self.file("once.yaml", once)), once)
