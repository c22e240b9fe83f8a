variable "flavour" {
  type    = string
  default = "medium"
}

locals {
  sizes = {
    medium = { cpu = 1000, memory = 1000 }
    large  = { cpu = 2000, memory = 4000 }
  }
}

job "grader" {
  id   = "grader-${var.flavour}"
  name = "grader-${var.flavour}"
  type = "batch"

  parameterized {
    meta_required = ["submission"]
  }

  group "grade" {
    task "fetch" {
      driver = "docker"

      lifecycle {
        hook = "prestart"
      }

      config {
        image = "fetch:1"
      }

      resources {
        cpu    = 100
        memory = 64
      }
    }

    task "test" {
      driver = "docker"

      config {
        image = "grader:1"
      }

      resources {
        cpu    = local.sizes[var.flavour].cpu
        memory = local.sizes[var.flavour].memory
      }
    }
  }
}
