---
about:
  generated: Thu Dec 31 03:53:56 2026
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
