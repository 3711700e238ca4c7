#!/bin/sh
# Makes viewer.png and viewer.gif with the viewer. With no desktop, run it under `xvfb-run -a`.
# The costs in the pictures are measured as they are made, so use a quiet machine.
set -eu
cd "$(dirname "$0")"
sidle=${SIDLE:-cargo run --release --quiet --}

$sidle view playground --start 12.6,7.9 --move -0.06,0,58 --move 0.055,-0.055,170 --step 130 \
    --window 1280,720 --screenshot viewer.png

$sidle view tour.tmx --start 1.7,1.9 --move 0.06,0,120 --move -0.045,0.045,150 \
    --move 0.09,0,82 --move 0,0,20 --window 1000,620 --frames 372 --animation viewer.gif
