<TracabMetaData>
<match iFrameRateFps="25" fPitchXSizeMeters="105" fPitchYSizeMeters="68">
<period iId="1" iStartFrame="1" iEndFrame="3"/><period iId="2" iStartFrame="4" iEndFrame="9"/></match>
<HomeTeam><ShortName>A</ShortName><Players><Player><PlayerId>1</PlayerId><LastName>Seven</LastName><JerseyNo>7</JerseyNo></Player></Players></HomeTeam>
</TracabMetaData>
