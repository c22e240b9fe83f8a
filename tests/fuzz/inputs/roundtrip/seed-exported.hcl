# Register this file once for each flavour:
#   nomad job run -var flavour=small grader.nomad.hcl
# A backend then picks a flavour by the job's name:
#   nomad job dispatch -meta submission=42 grader-small
#   or POST /v1/job/grader-small/dispatch

# cpu is in MHz; memory and disk are in MiB.
variable "flavours" {
  type = map(map(number))
  default = {
    "small"  = { cpu = 100, memory = 100, disk = 300 }
    "medium" = { cpu = 1000, memory = 1000, disk = 300 }
    "large"  = { cpu = 2000, memory = 4000, disk = 300 }
  }
}

variable "flavour" {
  type    = string
  default = "small"
}

locals {
  size = var.flavours[var.flavour]
  slug = var.flavour
}

job "grader" {
  id          = "grader-${local.slug}"
  name        = "grader-${local.slug}"
  type        = "batch"
  datacenters = ["*"]

  parameterized {
    payload       = "optional"
    meta_optional = ["submission"]
  }

  group "run" {
    # A failed run is a result, so it is not tried again.
    restart {
      attempts = 0
      mode     = "fail"
    }
    reschedule {
      attempts  = 0
      unlimited = false
    }
    ephemeral_disk {
      size = lookup(local.size, "disk", 300)
    }

    task "run" {
      driver = "raw_exec"
      config {
        command = "/bin/sh"
        args    = ["-c", "echo grading $NOMAD_META_submission with cpu=$NOMAD_CPU_LIMIT memory=$NOMAD_MEMORY_LIMIT"]
      }
      dispatch_payload {
        file = "payload"
      }
      resources {
        cpu    = local.size.cpu
        memory = local.size.memory
      }
    }
  }
}
