# Köln  
singleuser:
  cpu:   {limit: 4}
  profileList:
    - display_name: Mine
    # nodefit: begin
    # nodefit: end
hub: {}  # no line end follows