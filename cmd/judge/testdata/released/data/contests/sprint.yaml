format: 1
title: Sprint
problems: [even, ask]
timezone: Europe/Brussels
start: 2026-12-25 16:41:43
end: 2026-12-25 16:41:53
scoreboard: falling
