// What Parlour adds to SimCord's page. page.py makes the page fire "drawn" each time that it has drawn a snapshot.
import "./bar.js";
import "./composer.js";
import "./countdown.js";
import "./follow.js";
